import { goHome } from "../state/navigation.js";
import { t } from "../words/t.js";
import { Button } from "./button.jsx";

/** @param {{look?: string}} props */
export const HomeButton = ({ look = "round" }) => (
  <Button label={t("common.home")} icon="home" look={look} onPress={goHome} />
);
