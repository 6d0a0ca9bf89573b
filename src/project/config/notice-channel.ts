import * as z from 'zod';

const services = ['slack', 'discord', 'ntfy'] as const;

/** `env` names the variable that holds its address. */
export interface Webhook {
  readonly to: (typeof services)[number];
  readonly env: string;
}

export type Channel = Webhook | { readonly to: 'command'; readonly run: readonly string[] };

const word = () => z.string().min(1);

export const channelSchema = (): z.ZodType<Channel> =>
  z.discriminatedUnion('to', [
    z
      .strictObject({ to: z.enum(services), env: z.string().trim() })
      // On the whole entry, so that the message does not repeat an address that was pasted here.
      .refine(
        ({ env }) => /^\w+$/.test(env),
        'In env, name a variable, such as SLACK_WEBHOOK_URL, and not the address.',
      ),
    z.strictObject({
      to: z.literal('command'),
      run: z.array(word(), 'Give the program and its arguments as a list, such as [./notify.sh].').min(1),
    }),
  ]);
