/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const PrivacyButton = ({ stay }) => <span>{stay.view.code}</span>;
