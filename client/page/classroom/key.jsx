/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const KeyButton = ({ stay }) => <span>{stay.view.code}</span>;
