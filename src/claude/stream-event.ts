export interface ToolInput {
  readonly file_path?: string;
  readonly pattern?: string;
  readonly command?: string;
}

export interface Block {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: ToolInput;
}

export interface AssistantEvent {
  readonly type: 'assistant';
  readonly message: { readonly id: string; readonly model?: string; readonly content: readonly Block[] };
  /** Set when the text is the client's report of a failure. */
  readonly error?: string;
}

export interface ResultEvent {
  readonly type: 'result';
  /** Says "success" for every API failure too. */
  readonly subtype: string;
  readonly is_error: boolean;
  readonly result?: string;
  readonly errors?: readonly string[];
  readonly api_error_status?: number | null;
  readonly stop_reason?: string | null;
  readonly total_cost_usd?: number;
  readonly permission_denials?: readonly { readonly tool_name: string; readonly tool_input: ToolInput }[];
}

/** The client asks whether a call may run, and waits. */
export interface PermissionPrompt {
  readonly subtype: string;
  readonly tool_name: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly tool_use_id: string;
  readonly decision_reason?: string;
  readonly decision_reason_type?: string;
  readonly matched_ask_rule?: { readonly rule_content?: string };
}

/** The answer to `get_settings`. */
export interface SettingsReport {
  readonly sources?: readonly { readonly source: string }[];
  readonly errors?: readonly { readonly path?: string; readonly message: string }[];
  readonly effective?: Readonly<Record<string, unknown>>;
}

/** The lines of `--output-format stream-json` that moai reads. Others come too, and are skipped. */
export type StreamEvent =
  | AssistantEvent
  | ResultEvent
  | {
      readonly type: 'user';
      readonly isSynthetic?: boolean;
      readonly message: { readonly content: string | readonly Block[] };
    }
  | {
      readonly type: 'stream_event';
      readonly event: { readonly type: string; readonly delta?: { readonly text?: string } };
    }
  | {
      readonly type: 'system';
      readonly subtype: string;
      readonly error?: string;
      readonly error_status?: number;
      readonly status?: string;
      /** Of a hook. */
      readonly stderr?: string;
    }
  | {
      readonly type: 'rate_limit_event';
      readonly rate_limit_info: { readonly status?: string; readonly resetsAt?: number };
    }
  | {
      readonly type: 'control_response';
      readonly response: {
        readonly request_id?: string;
        readonly response?: SettingsReport & { readonly text?: string };
      };
    }
  | { readonly type: 'control_request'; readonly request_id: string; readonly request: PermissionPrompt }
  | { readonly type: 'control_cancel_request'; readonly request_id: string };

/** Undefined for a line that is no event, such as a wrapper script's greeting. A damaged event throws. */
export const parseEvent = (line: string): StreamEvent | undefined =>
  line.startsWith('{') ? JSON.parse(line) : undefined;
