import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../errors.ts';
import { type ModelRequest, readModelRequest } from './model-request.ts';

export type { ModelRequest };

type Answer =
  | { readonly text: string; readonly stopReason?: string }
  | { readonly tool: string; readonly input: unknown; readonly text?: string };

interface Refusal {
  readonly status: number;
  readonly message: string;
  readonly type?: string;
  readonly headers?: Record<string, string>;
}

export type Reply = Answer | Refusal | { readonly silent: true };

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface ScriptedModel {
  readonly url: string;
  readonly requests: ModelRequest[];
  close(): Promise<void>;
}

const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

function refuse(response: ServerResponse, { status, message, type, headers }: Refusal) {
  const error = { type: type ?? errorTypes[status] ?? 'api_error', message };
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ type: 'error', error }));
}

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

function messageFor(answer: Answer, request: ModelRequest) {
  const text = answer.text ? [{ type: 'text', text: answer.text } as const] : [];
  const call =
    'tool' in answer
      ? [{ type: 'tool_use', id: newId('toolu'), name: answer.tool, input: answer.input } as const]
      : [];
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model: request.body.model,
    content: [...text, ...call],
    stop_reason: 'tool' in answer ? 'tool_use' : (answer.stopReason ?? 'end_turn'),
    // About four bytes to a token, so that costs and budgets behave as they do with a real model.
    usage: {
      input_tokens: Math.ceil(request.bytes / 4),
      output_tokens: Math.ceil(JSON.stringify(answer).length / 4),
    },
  };
}

function asEvents(message: ReturnType<typeof messageFor>): string {
  const blocks = message.content.flatMap((block, index) => {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: message.usage },
    { type: 'message_stop' },
  ]
    .map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

/** A loopback server that speaks the Messages API from a script, so that the real `claude` runs at no cost. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    if (incoming.method !== 'POST' || incoming.url?.split('?')[0] !== '/v1/messages') {
      return refuse(response, { status: 404, message: 'The scripted model serves only POST /v1/messages.' });
    }
    const request = readModelRequest(await buffer(incoming), incoming.headers);
    requests.push(request);
    const reply = await script(request);
    if ('silent' in reply) return;
    if ('status' in reply) return refuse(response, reply);
    const message = messageFor(reply, request);
    response.writeHead(200, {
      'content-type': request.body.stream ? 'text/event-stream' : 'application/json',
    });
    response.end(request.body.stream ? asEvents(message) : JSON.stringify(message));
  }

  const server = createServer((incoming, response) =>
    serve(incoming, response).catch(error =>
      refuse(response, { status: 400, message: `The script failed: ${messageOf(error)}` }),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
