/** What the server adds to LSP. See docs/editors.md. */
import { NotificationType, RequestType } from 'vscode-languageclient/node';
import type { Position, Range } from 'vscode-languageclient/node';

export const LANGUAGES = ['mlc', 'c'];

export type GoalState =
  | 'idle'
  | 'running'
  | 'outdated'
  | 'proved'
  | 'refuted'
  | 'no-function'
  | 'unknown';

export interface Goal {
  name?: string;
  range: Range;
  state: GoalState;
  title: string;
}

export const goalsNotification = new NotificationType<{ uri: string; goals: Goal[] }>(
  'dwindle/goals',
);

/** Without a position, every goal of the file is meant. */
export interface GoalParams {
  textDocument: { uri: string };
  position: Position | undefined;
}

export const explanationRequest = new RequestType<GoalParams, { markdown: string } | null, void>(
  'dwindle/explanation',
);
