/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const ClassProjector = ({ stay }) => <span>{stay.view.code}</span>;
