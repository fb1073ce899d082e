// Presets, house rules and speed: the room's if we are in one, and else those for the next room.

import { element, region, setText } from "../draw/dom.js";
import { report } from "../draw/notices.js";
import { defaultsOf, matchingPreset, rulesSummary } from "../draw/rules-summary.js";
import { prefer, preferences } from "../state/preferences.js";
import { words } from "../words.js";
import { optionField, segments } from "./fields.js";

/** @import { Info, Values } from "../net/protocol.js" */

/** @param {Info} info @param {import("../state/visit.js").Visit} [visit] */
export function gameForm(info, visit) {
  const current = () =>
    visit?.view.room ?? {
      rules: { ...defaultsOf(info.rules), ...preferences.rules },
      settings: { ...defaultsOf(info.settings), ...preferences.settings },
    };

  /** @param {{rules?: Values, settings?: Values}} changes */
  async function change(changes) {
    try {
      await visit?.ask({ type: "configure", ...changes });
      const rules = changes.rules ? { ...current().rules, ...changes.rules } : preferences.rules;
      const settings = { ...preferences.settings, ...changes.settings };
      // A new room that began locked could never be joined.
      delete settings.locked;
      prefer({ rules, settings });
    } catch (error) {
      report(error);
    }
    draw();
  }

  const presets = segments(
    words.settings.presets,
    info.presets.map(({ name, label }) => [name, label]),
    (name) => {
      const preset = info.presets.find((each) => each.name === name);
      const { pace_ms } = defaultsOf(info.settings);
      change({
        rules: { ...defaultsOf(info.rules), ...preset?.rules },
        settings: { pace_ms, ...preset?.settings },
      });
    },
    { look: "presets" },
  );
  const speed = segments(words.settings.speed, words.settings.speeds, (pace_ms) =>
    change({ settings: { pace_ms } }),
  );
  const ruleFields = info.rules.map((option) => ({
    option,
    ...optionField(option, (value) => change({ rules: { [option.name]: value } })),
  }));
  const settingFields = info.settings
    .filter(({ name }) => name !== "pace_ms" && (visit || name !== "locked"))
    .map((option) => ({
      option,
      ...optionField(option, (value) => change({ settings: { [option.name]: value } })),
    }));
  const summary = region(element("div"));
  const whyFixed = element("p", "note");

  function draw() {
    const { rules, settings } = current();
    const isGuest = visit ? !visit.isHost : false;
    const rulesFixed = isGuest || visit?.view.room.phase === "playing";
    const seats = visit?.view.room.seats.length ?? 0;
    setText(
      whyFixed,
      isGuest ? words.settings.hostOnly : rulesFixed ? words.settings.betweenGames : "",
    );
    speed.show(settings.pace_ms, isGuest);
    presets.show(matchingPreset(info, rules, settings)?.name ?? null, rulesFixed);
    for (const { option, show } of ruleFields) show(rules[option.name], rulesFixed);
    for (const { option, show } of settingFields) show(settings[option.name], isGuest);
    summary.show([rules, settings.pace_ms, seats, rulesFixed], () => [
      rulesSummary(rules, settings, seats, rulesFixed ? null : (limit) => change({ rules: limit })),
    ]);
  }

  draw();
  const everyRule = element(
    "div",
    "stack",
    ...[...ruleFields, ...settingFields].map(({ node }) => node),
  );
  const details = element(
    "details",
    {},
    element("summary", {}, words.settings.houseRules),
    everyRule,
  );
  return {
    node: element(
      "section",
      "stack",
      element("h3", {}, words.settings.game),
      whyFixed,
      speed.node,
      presets.node,
      summary.node,
      details,
    ),
    draw,
  };
}
