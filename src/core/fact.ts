export type Source =
  | 'Livy'
  | 'YARN'
  | 'Spark'
  | 'livy.conf'
  | 'spark-defaults.conf'
  | 'node files'
  | 'EMR API'
  | 'instance table'
  | 'kernel'
  | 'your setting'
  | 'assumed';

/** A value that knows where it came from, so that the panel can say. */
export interface Fact<T> {
  value: T;
  source: Source;
}
