interface Block {
  readonly type: string;
  readonly text?: string;
  readonly content?: Content;
  readonly is_error?: boolean;
}

type Content = string | readonly Block[];

/** The parts of a Messages API request that a script looks at. */
interface RequestBody {
  readonly model: string;
  readonly stream?: boolean;
  readonly system?: Content;
  readonly tools?: readonly { readonly name: string }[];
  readonly messages: readonly { readonly role: string; readonly content: Content }[];
  readonly [key: string]: unknown;
}

export interface ModelRequest {
  readonly bytes: number;
  readonly body: RequestBody;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly system: string;
  /** All the text of the user's messages, without tool results. */
  readonly text: string;
  readonly tools: string[];
  /** One for each call so far, so its length tells a script which step it is on. */
  readonly toolResults: { readonly text: string; readonly isError: boolean }[];
}

const blocksOf = (content: Content = []): readonly Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const textOf = (content?: Content): string =>
  blocksOf(content)
    .flatMap(block => block.text ?? [])
    .join('\n');

export function readModelRequest(bytes: Buffer, headers: ModelRequest['headers']): ModelRequest {
  const body: RequestBody = JSON.parse(bytes.toString());
  const blocks = body.messages
    .filter(({ role }) => role === 'user')
    .flatMap(({ content }) => blocksOf(content));
  return {
    bytes: bytes.length,
    body,
    headers,
    system: textOf(body.system),
    text: textOf(blocks),
    // The client lists this placeholder in every request; it cannot be called.
    tools: (body.tools ?? []).map(tool => tool.name).filter(name => name !== 'DeferredToolPlaceholder'),
    toolResults: blocks
      .filter(block => block.type === 'tool_result')
      .map(block => ({ text: textOf(block.content), isError: block.is_error === true })),
  };
}
