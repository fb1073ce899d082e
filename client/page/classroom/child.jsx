/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const ChildScreen = ({ stay }) => <span>{stay.view.code}</span>;
