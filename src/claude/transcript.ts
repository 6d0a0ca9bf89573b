import { basename } from 'node:path';
import type {
  AssistantEvent,
  Block,
  ResultEvent,
  SettingsReport,
  StreamEvent,
  ToolInput,
} from './stream-event.ts';

export interface ApiError {
  readonly code?: string;
  readonly status?: number;
  readonly text: string;
}

/** What a run said and how it went. The client's own `result` holds only the last message. */
export interface Transcript {
  /** The model's text, by message and in order. Never the client's error sentences. */
  readonly said: Map<string, string>;
  /** All text as it was streamed, with the parts that broke off and were asked for again. */
  streamed: string;
  /** The client had to prompt the model to go on. */
  continued: boolean;
  settingsRejected: boolean;
  /** The failure that the client last met, unless the model has answered since. */
  apiError?: ApiError;
  resumeAt?: number;
  result?: ResultEvent;
}

export const emptyTranscript = (): Transcript => ({
  said: new Map(),
  streamed: '',
  continued: false,
  settingsRejected: false,
});

const textOf = (content: string | readonly Block[]): string =>
  typeof content === 'string' ? content : content.flatMap(block => block.text ?? []).join('\n');

function recordAnswer(transcript: Transcript, { message, error }: AssistantEvent) {
  const text = textOf(message.content);
  if (error || message.model === '<synthetic>') {
    transcript.apiError = { code: error, text };
    return;
  }
  transcript.apiError = undefined;
  const before = transcript.said.get(message.id);
  if (text) transcript.said.set(message.id, before ? `${before}\n${text}` : text);
}

export const wereRejected = (report: SettingsReport | undefined): boolean =>
  report?.sources?.every(({ source }) => source !== 'flagSettings') ?? false;

export function record(transcript: Transcript, event: StreamEvent) {
  switch (event.type) {
    case 'assistant':
      return recordAnswer(transcript, event);
    case 'stream_event':
      if (event.event.type === 'message_start') transcript.apiError = undefined;
      transcript.streamed +=
        event.event.type === 'content_block_start' ? '\n' : (event.event.delta?.text ?? '');
      return;
    case 'user':
      // The client also speaks up to say that it has scaled an image down.
      if (event.isSynthetic && !textOf(event.message.content).startsWith('[Image'))
        transcript.continued = true;
      return;
    case 'system':
      if (event.subtype === 'api_retry') {
        transcript.apiError = { code: event.error, status: event.error_status, text: '' };
      }
      return;
    case 'rate_limit_event': {
      const { status, resetsAt } = event.rate_limit_info;
      if (status === 'rejected' && resetsAt) transcript.resumeAt = resetsAt * 1000;
      return;
    }
    case 'control_response':
      transcript.settingsRejected ||= wereRejected(event.response.response);
      return;
    case 'control_request':
    case 'control_cancel_request':
      return;
    case 'result':
      transcript.result = event;
      return;
    default:
      event satisfies never;
  }
}

const unfinished = ['max_tokens', 'model_context_window_exceeded', 'pause_turn', 'refusal'];

export const wasCutOff = ({ continued, result }: Transcript): boolean =>
  continued || unfinished.includes(result?.stop_reason ?? '');

const verbs: Record<string, string> = {
  Read: 'reading',
  Grep: 'searching for',
  Glob: 'looking for',
  Edit: 'editing',
  Write: 'writing',
  Bash: 'running',
};

/** A tool call in a few words. */
export function activityOfCall(name: string, input: ToolInput | undefined): string {
  const target = input?.file_path ? basename(String(input.file_path)) : (input?.pattern ?? input?.command);
  return `${verbs[name] ?? `using ${name}`} ${String(target ?? '').slice(0, 200)}`.trim();
}

/** What an event shows the agent to be doing, in a few words. */
export function activityOf(event: StreamEvent): string | undefined {
  if (event.type === 'system' && event.subtype === 'api_retry') return 'waiting to try the model again';
  if (event.type === 'stream_event' && event.event.type === 'message_start') return 'thinking';
  const call = event.type === 'assistant' && event.message.content.find(block => block.type === 'tool_use');
  return call ? activityOfCall(call.name ?? '', call.input) : undefined;
}
