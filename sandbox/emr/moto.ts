export const REGION = 'us-east-1';

// moto checks no signature, but picks the service and region from this header.
const authorization = (service: string): string =>
  `AWS4-HMAC-SHA256 Credential=sandbox/20240101/${REGION}/${service}/aws4_request, SignedHeaders=host, Signature=0`;

/** An error that goes back to the caller in EMR's own shape. */
export class EmrError extends Error {
  constructor(
    readonly code: string,
    message: string
  ) {
    super(message);
  }
}

/** The few calls that the front itself makes to moto. */
export class Moto {
  constructor(readonly url: string) {}

  async emr<T>(operation: string, request: object): Promise<T> {
    const response = await fetch(this.url, {
      method: 'POST',
      headers: {
        authorization: authorization('elasticmapreduce'),
        'content-type': 'application/x-amz-json-1.1',
        'x-amz-target': `ElasticMapReduce.${operation}`
      },
      body: JSON.stringify(request)
    });
    const text = await response.text();
    if (!response.ok) {
      throw new EmrError('InvalidRequestException', text);
    }
    return JSON.parse(text || '{}') as T;
  }

  async get(uri: string): Promise<Buffer> {
    return Buffer.from(await (await this.s3('GET', uri)).arrayBuffer());
  }

  /** Writes an object or, given a bucket's URI alone, creates the bucket. */
  async put(uri: string, body?: Uint8Array): Promise<void> {
    await (await this.s3('PUT', uri, body)).arrayBuffer();
  }

  private async s3(
    method: string,
    uri: string,
    body?: Uint8Array
  ): Promise<Response> {
    const path = uri.split('/').slice(2).map(encodeURIComponent).join('/');
    const response = await fetch(`${this.url}/${path}`, {
      method,
      headers: {
        authorization: authorization('s3'),
        'content-type': 'application/octet-stream'
      },
      body: body && new Uint8Array(body)
    });
    if (!response.ok) {
      throw new Error(`S3 answered ${response.status} for ${uri}`);
    }
    return response;
  }
}
