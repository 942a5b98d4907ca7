/** A stored answer that is not what the reference prints. */
export interface ChangedAnswer {
  case: string;
  file: string;
  /** A sample's answer is the statement's, and is always `kept`. */
  status: 'differs' | 'saved' | 'kept';
  message: string;
}

export interface AnswersDocument {
  version: 1;
  ok: boolean;
  problem: string;
  /** How many stored cases the reference has answered. */
  answered: number;
  changes: ChangedAnswer[];
}
