import protobuf from 'protobufjs/minimal.js';
import { Problem } from '@/lib/platform/http/problem';
import { intakeRoute } from '../route';
import { protobufFromJson } from './from-json';
import type { Message } from './message';
import type { Refusals } from './refusals';

const PROTOBUF = 'application/x-protobuf';
const JSON_TYPE = 'application/json';

const PARTIAL_SUCCESS_TAG = 0x0a;
const REJECTED_TAG = 0x08;
/** In both a partial success and a `google.rpc.Status`. */
const MESSAGE_TAG = 0x12;

interface Signal {
  path: string;
  request: Message;
  /** What JSON calls the count of rejected items. */
  rejectedName: string;
  /** Takes protobuf, whichever way it came, and resolves once it is committed. */
  store(projectId: string, bytes: Buffer): Promise<Refusals>;
}

const typeOf = (request: Request) => request.headers.get('content-type')?.split(';')[0]!.trim().toLowerCase();

function successInJson({ rejectedName }: Signal, { count, message }: Refusals): string {
  if (count === 0) return '{}';
  return JSON.stringify({ partialSuccess: { [rejectedName]: String(count), errorMessage: message } });
}

function successInProtobuf({ count, message }: Refusals): BodyInit {
  if (count === 0) return '';
  const writer = protobuf.Writer.create().uint32(PARTIAL_SUCCESS_TAG).fork();
  writer.uint32(REJECTED_TAG).int64(count).uint32(MESSAGE_TAG).string(message);
  return new Uint8Array(writer.ldelim().finish());
}

function explain({ message }: Problem, request: Request) {
  if (typeOf(request) !== PROTOBUF) return { contentType: JSON_TYPE, body: JSON.stringify({ message }) };
  const status = protobuf.Writer.create().uint32(MESSAGE_TAG).string(message).finish();
  return { contentType: PROTOBUF, body: new Uint8Array(status) };
}

/** OTLP/HTTP for one signal, in both encodings. */
export function otlpRoute(signal: Signal) {
  return intakeRoute({
    path: signal.path,
    explain,
    async take({ request, projectId, body }) {
      const type = typeOf(request);
      if (type !== PROTOBUF && type !== JSON_TYPE)
        throw new Problem(415, `the Content-Type must be ${PROTOBUF} or ${JSON_TYPE}`);
      const sent = await body.read();
      const isJson = type === JSON_TYPE;
      const refusals = await signal.store(projectId, isJson ? protobufFromJson(sent, signal.request) : sent);
      const answer = isJson ? successInJson(signal, refusals) : successInProtobuf(refusals);
      return new Response(answer, { headers: { 'content-type': type } });
    },
  });
}
