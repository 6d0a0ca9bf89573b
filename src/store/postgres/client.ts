import { Client } from 'pg';

/** pg leaves the socket open when it gives up a login itself, as it does without a password. That would hold the process for a minute. */
export class ClosingClient extends Client {
  override connect(): Promise<Client>;
  override connect(callback: (error: Error) => void): void;
  override connect(callback?: (error: Error) => void): Promise<Client> | undefined {
    const connecting = super.connect().catch(error => {
      this.connection.stream.destroy();
      throw error;
    });
    if (!callback) return connecting;
    connecting.then(() => (callback as () => void)(), callback);
    return undefined;
  }
}
