/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const ReportButton = ({ stay }) => <span>{stay.view.code}</span>;
