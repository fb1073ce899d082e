// What a flood has sent, and what became of it.

export class Tally {
  connections = 0;
  requests = 0;
  bytes = 0;
  /** The requests that the server has dealt with, by refusing them or otherwise. */
  landed = 0;
  outcomes = {};
  /** A refusal without which none of it counts as landed. */
  mustMeet;

  note(outcome, count = 1) {
    this.outcomes[outcome] = (this.outcomes[outcome] ?? 0) + count;
  }

  land(outcome) {
    this.landed++;
    this.note(outcome);
  }

  toJSON() {
    const { connections, requests, bytes, outcomes, mustMeet } = this;
    const landed = mustMeet && !outcomes[mustMeet] ? 0 : this.landed;
    return { connections, requests, sent_kb: Math.round(bytes / 1000), landed, ...outcomes };
  }
}
