// A dialog's contents on paper. A dialog scrolls, so what is printed is a copy outside it.

import { render } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { t } from "../words/t.js";
import { Button } from "./button.jsx";

/** While this is on screen, it is all that the browser prints.
 * @param {{title: string, children: import("preact").ComponentChildren}} props */
export function Printable({ title, children }) {
  const paper = useMemo(() => document.createElement("article"), []);
  useLayoutEffect(() => {
    paper.className = "on-paper printable";
    document.body.append(paper);
    return () => {
      render(null, paper);
      paper.remove();
    };
  }, []);
  useLayoutEffect(() => render([<h1>{title}</h1>, children], paper));
  return <div class="printable">{children}</div>;
}

export const PrintButton = () => (
  <Button label={t("printable.print")} look="primary" onPress={() => print()} />
);
