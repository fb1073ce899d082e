import type { Game, GameEvent, Room } from "../protocol/types.js";
import type { Picture } from "./picture.js";
import type { Stage } from "./stage.js";

/** One step of a game, and what it takes to act it out. */
export interface Scene {
  stage: Stage;
  /** At the stage's tempo, and over at once when hurried. */
  pause: (durationMs: number) => Promise<void>;
  /** Holds back who won, in practice. */
  quiz: (scene: Scene, turned: Picture) => Promise<void>;
  room: Room;
  before: Game;
  after: Game;
  events: GameEvent[];
  ours: number[];
  /** Whether the next step needs nobody's tap. */
  playsItself: boolean;
  /** Whether the table is set so fast that nothing is lingered over. */
  isSpeedWar: boolean;
}
