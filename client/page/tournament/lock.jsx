import { report } from "../state/notices.js";
import { Toggle } from "../ui/fields.jsx";

/** @param {{stay: import("./stay.js").Stay, label: string, description: string}} props */
export const Lock = ({ stay, ...words }) => (
  <Toggle
    {...words}
    value={Boolean(stay.view.settings.locked)}
    choose={(locked) =>
      stay.ask({ type: "configure_tournament", settings: { locked } }).catch(report)
    }
  />
);
