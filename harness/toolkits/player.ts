import type { Question } from '../core/result.ts';

/** What a toolkit needs of the player that it helps. */
export interface ToolkitPlayer {
  readonly screen: string;
  readonly question: string;
  readonly ended: boolean;
  readonly drawCount: number;
  type(line: string): Promise<string>;
  unsure(message: string): never;
  /** @internal */
  waitFor(question: Question): never;
}
