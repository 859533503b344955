/** What a toolkit needs of the player that it helps. */
export interface Seat {
  readonly screen: string;
  readonly question: string;
  readonly ended: boolean;
  readonly drawCount: number;
  type(line: string): Promise<string>;
  doubt(reason: string | undefined): void;
  unsure(message: string): never;
}
