import { type Exchange, FaultyProxy, type Reply } from './proxy';

export type Fault =
  | 'none'
  | 'request lost'
  | 'reply lost'
  /** Carried out at once, and never answered. */
  | 'reply held'
  /** Not carried out until `release`, and never answered. */
  | 'request held'
  | 'failed after'
  | 'throttled'
  | 'denied';

/** Stands between boto3 and the sandbox's AWS, and does to each call what `faultOf` says. */
export class AwsProxy extends FaultyProxy {
  /** `operation` is EMR's name, or the HTTP method for S3. */
  faultOf: (operation: string) => Fault = () => 'none';
  readonly operations: string[] = [];
  private readonly held: Exchange['forward'][] = [];

  override meddle = async ({
    request,
    response,
    forward
  }: Exchange): Promise<Reply | void> => {
    const emr = request.headers['x-amz-target']?.toString().split('.')[1];
    const operation = emr ?? request.method!;
    const error = (status: number, code: string, message: string): Reply => ({
      status,
      body: emr
        ? JSON.stringify({ __type: code, message })
        : `<Error><Code>${code}</Code><Message>${message}</Message></Error>`
    });
    this.operations.push(operation);
    switch (this.faultOf(operation)) {
      case 'none':
        return forward();
      case 'request lost':
        return void response.destroy();
      case 'reply lost':
        await forward();
        return void response.destroy();
      case 'reply held':
        return void (await forward());
      case 'request held':
        return void this.held.push(forward);
      case 'failed after':
        await forward();
        return error(500, 'InternalServerError', 'Try again');
      case 'throttled':
        return error(400, 'ThrottlingException', 'Rate exceeded');
      case 'denied':
        return error(
          400,
          'AccessDeniedException',
          `User is not authorized to perform: elasticmapreduce:${operation}`
        );
    }
  };

  async release(): Promise<void> {
    await Promise.all(this.held.splice(0).map(forward => forward()));
  }
}
