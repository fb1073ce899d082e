// Pictures that teach, drawn for the very numbers that were missed. None shows the answer itself.

import { numeral } from "../words/t.js";

/** @import { ComponentChildren } from "preact" */
/** @typedef {{numbers: number[]}} Props In the order in which they are written. */

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** The hint beside it says the same in words.
 * @param {{kind: string, width: number, height: number, children: ComponentChildren}} props */
const Picture = ({ kind, width, height, children }) => (
  <svg class={`teaching ${kind}`} viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
    {children}
  </svg>
);

/** The second number fills up the first frame, so that the child sees the ten. @param {Props} props */
const TenFrames = ({ numbers: [a, b] }) => (
  <Picture kind="ten-frames" width={284} height={58}>
    {times(20, (cell) => {
      const x = 2 + (cell % 5) * 27 + (cell < 10 ? 0 : 145);
      const y = cell % 10 < 5 ? 2 : 29;
      return (
        <>
          <rect class="empty" x={x} y={y} width="27" height="27" />
          {cell < a + b && (
            <circle class={cell < a ? "one" : "other"} cx={x + 13.5} cy={y + 13.5} r="10" />
          )}
        </>
      );
    })}
  </Picture>
);

/** The jumps from the smaller number up to the larger. @param {Props} props */
function NumberLine({ numbers: [larger, smaller] }) {
  const xOf = (/** @type {number} */ number) => 14 + number * 26;
  return (
    <Picture kind="number-line" width={288} height={66}>
      <path class="line" d={`M4 32H284${times(11, (at) => `M${xOf(at)} 26v12`).join("")}`} />
      {times(larger - smaller, (jump) => (
        <path class="jump" d={`M${xOf(smaller + jump)} 28q13-40 26 0m-7-6 7 6 2-9`} />
      ))}
      <circle class="other" cx={xOf(smaller)} cy="32" r="7" />
      <circle class="one" cx={xOf(larger)} cy="32" r={larger === smaller ? 4 : 7} />
      {times(11, (at) => (
        <text x={xOf(at)} y="58">
          {numeral(at)}
        </text>
      ))}
    </Picture>
  );
}

/** Each row ends with the count so far, but for the last. @param {Props} props */
const DotArray = ({ numbers: [rows, columns] }) => (
  <Picture kind="array" width={columns * 19 + 36} height={Math.max(rows * 15 + 2, 60)}>
    {times(rows, (row) => {
      const y = 8 + row * 15 + Math.max(0, 29 - rows * 7.5);
      return (
        <>
          {times(columns, (column) => (
            <circle
              class={row % 2 ? "other" : "one"}
              cx={8 + column * 18 + (column < 5 ? 0 : 6)}
              cy={y}
              r="6"
            />
          ))}
          <text x={columns * 19 + 20} y={y + 5}>
            {row < rows - 1 ? numeral((row + 1) * columns) : "?"}
          </text>
        </>
      );
    })}
  </Picture>
);

/** For ones, tens and hundreds: a block's size in units, and how many stand in a row. */
const BLOCKS = [
  { across: 1, down: 1, perRow: 3 },
  { across: 1, down: 10, perRow: 9 },
  { across: 10, down: 10, perRow: 3 },
];

/** @param {Props} props */
function BaseTenBlocks({ numbers }) {
  const unit = numbers.length > 2 ? 3.2 : 8;
  const [gap, column, height] = [4, numbers.length > 2 ? 108 : 124, numbers.length > 2 ? 106 : 84];
  return (
    <Picture kind="blocks" width={column * numbers.length} height={height + 22}>
      {numbers.map((digit, index) => {
        const place = numbers.length - 1 - index;
        const { across, down, perRow } = BLOCKS[place];
        // A true one would be a speck beside a hundred.
        const side = place ? unit : Math.max(unit, 6);
        const [wide, high] = [across * side, down * side];
        const left = (column - Math.min(digit, perRow) * (wide + gap) + gap) / 2;
        const grid = [
          ...times(across - 1, (line) => `M${(line + 1) * side} 0v${high}`),
          ...times(down - 1, (line) => `M0 ${(line + 1) * side}h${wide}`),
        ].join("");
        return (
          <g data-place={10 ** place} transform={`translate(${index * column})`}>
            {times(digit, (block) => {
              const x = left + (block % perRow) * (wide + gap);
              const y = height - high - Math.floor(block / perRow) * (high + gap);
              return (
                <g class="block" transform={`translate(${x} ${y})`}>
                  <rect class={place === 1 ? "other" : "one"} width={wide} height={high} />
                  <path d={grid} />
                </g>
              );
            })}
            <text x={column / 2} y={height + 18}>
              {`${numeral(digit)} × ${numeral(10 ** place)}`}
            </text>
          </g>
        );
      })}
    </Picture>
  );
}

/** Every bar is one whole of the same length. @param {Props} props */
export const FractionBar = ({ numbers: [parts, whole] }) => (
  <span class="fraction-bar" aria-hidden="true">
    {times(whole, (part) => (
      <i class={part < parts ? "filled" : ""} />
    ))}
  </span>
);

/** By `compare`. @type {Record<string, (props: Props) => import("preact").JSX.Element>} */
export const PICTURES = {
  sum: TenFrames,
  difference: NumberLine,
  product: DotArray,
  tens: BaseTenBlocks,
  hundreds: BaseTenBlocks,
};
