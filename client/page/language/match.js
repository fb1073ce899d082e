/** Android writes "pt_BR". @param {string} tag */
function likelyLocale(tag) {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-")).maximize();
  } catch {
    return null;
  }
}

/**
 * The first wanted language that is offered in any form: "pt-PT" gets "pt-BR" sooner than English.
 * @template {{code: string}} Language
 * @param {readonly string[]} wanted Language tags, the best first. Malformed ones are passed over.
 * @param {Language[]} offered English is among them.
 * @returns {Language}
 */
export function bestLanguage(wanted, offered) {
  const [best] = [...wanted, "en"].map(likelyLocale).flatMap((wish) => {
    /** @param {Language} language */
    const likeness = ({ code }) => {
      const { script, region } = likelyLocale(code) ?? {};
      return (script === wish?.script ? 2 : 0) + (region === wish?.region ? 1 : 0);
    };
    return offered
      .filter(({ code }) => code.split("-")[0] === wish?.language)
      .sort((a, b) => likeness(b) - likeness(a));
  });
  return best;
}
