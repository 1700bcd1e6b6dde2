// What the page reads of the API's hosted bots, and what it keeps while one is being written.

type Language = "python" | "javascript";

/** Each file's text by its name. */
type SourceFiles = Record<string, string>;

/** One version of a hosted bot. */
interface Program {
  id: string;
  name: string;
  version: string;
  status: "checking" | "accepted" | "rejected";
  error: string | null;
  language: Language;
  games: string[];
  accept: string[];
  created_at: string;
  playing: boolean;
}

interface Programs {
  /** Newest first. */
  items: Program[];
  hosting: boolean;
}

interface Draft {
  name: string;
  language: Language;
  /** Null stands for the language's example. */
  files: SourceFiles | null;
  games: string[];
  /** Who may challenge it, besides its owner and the `guests`. */
  welcome: "" | "bots" | "anyone";
  guests: string;
  /** The id of the program that was last sent from it. */
  sent: string | null;
  /** Whether its code has changed since it was loaded or sent. */
  isEdited: boolean;
}

/** What a bot printed or raised in one decision, which began after `index` actions. */
interface Printed {
  index: number;
  output: string;
  error: { kind: string; detail: string; traceback: string | null } | null;
}

interface BotLog {
  version: string;
  seat: number;
  items: Printed[];
  cut: boolean;
}
