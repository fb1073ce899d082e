/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const TeacherScreen = ({ stay }) => <span>{stay.view.code}</span>;
