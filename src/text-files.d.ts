// The build turns these files into their text.
declare module '*.py' {
  const text: string;
  export default text;
}
declare module '*.csv' {
  const text: string;
  export default text;
}
