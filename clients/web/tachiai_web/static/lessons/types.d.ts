/** The default export of a game's lesson/script.js. The player has seat 0, under `standard`. */
interface Lesson {
  /** Returns the state in which it begins. */
  position(ruleset: Json): Json;
  /** Earlier events that the board needs, such as those that made the score. They are not shown. */
  past?: Json[];
  /** Returns the event as the player may see it. The rules API gives it with every card. */
  conceal(event: Json): Json;
  /** The game must be won after the last. The words `lesson.end` are said then. */
  steps: LessonStep[];
}

interface LessonStep {
  /** Its words are `lesson.SAY`. `lesson.SAY.instead` may answer another legal action. */
  say: string;
  /** What the player is to do. Without it, they read and press Next. */
  action?: Json;
  /** What the other seats then do, if that ended the player's decision. */
  replies?: Json[];
}
