// The build turns the probe's files into their text.
declare module '*.py' {
  const text: string;
  export default text;
}
