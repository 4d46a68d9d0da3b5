/**
 * @file Multipath linear-constraint loops, in the format of iRankFinder.
 * @license GPL-3.0-or-later
 *
 * The grammar is total and deterministic: every text has exactly one tree, with no ERROR or
 * MISSING node. Operands and closing brackets are optional, and whatever cannot continue a line
 * becomes a `stray` that runs to the line's end. The reader reports those gaps. So an error never
 * reaches past its line, and does not depend on the edits that led to the text.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

/**
 * `item`, then any number of separators that each may be followed by another.
 * @param {RuleOrLiteral} item
 * @param {RuleOrLiteral} separator
 * @returns {SeqRule}
 */
const list = (item, separator) => seq(item, repeat(prec.right(seq(separator, optional(item)))));

/**
 * The same with at least one separator, taking all that it can.
 * @param {RuleOrLiteral} item
 * @param {RuleOrLiteral} separator
 * @returns {PrecRightRule}
 */
const chain = (item, separator) =>
  prec.right(seq(item, repeat1(prec.right(seq(separator, optional(item))))));

export default grammar({
  name: 'loop',

  extras: $ => [/[ \t\f\v\u00A0\u2000-\u200B\u202F\u205F\u3000\uFEFF]+/, $.comment],

  rules: {
    source_file: $ => seq(
      repeat($._constraint_line),
      repeat(choice($.vars, $.pvars, $.path, $.disabled_path, $.unknown_section)),
    ),

    vars: $ => seq('!vars', repeat($._declaration_line)),
    pvars: $ => seq('!pvars', repeat($._declaration_line)),
    path: $ => seq('!path', repeat($._constraint_line)),
    disabled_path: $ => seq('!ipath', repeat($._constraint_line)),
    unknown_section: $ => seq($.unknown_keyword, repeat($._constraint_line)),

    _declaration_line: $ => choice($._newline, $.setting, $.candidate, $.declarations),
    _constraint_line: $ => choice($._newline, $.setting, $.candidate, $.constraints),

    // Names, with or without commas. The reader reports any other token.
    declarations: $ => prec.right(repeat1($._token)),

    constraints: $ => prec.right(choice(seq(list($._formula, ','), optional($.stray)), $.stray)),
    stray: $ => prec.right(seq($._no_operand, repeat($._token))),

    _formula: $ => prec.right(choice($.comparison, $._sum)),
    comparison: $ => chain($._sum, $._relation),
    _sum: $ => prec.right(choice($.sum, $._product)),
    sum: $ => chain($._product, $._sign),
    _product: $ => prec.right(choice($.product, $._factor)),
    // An atom without an operator before it is a factor too, as in `2x`.
    product: $ => prec.right(seq(
      $._factor,
      repeat1(prec.right(choice(seq(choice($.times, $.divide), optional($._factor)), $._atom))),
    )),
    _factor: $ => choice($.signed, $._atom),
    signed: $ => prec.right(seq($._sign, optional($._factor))),
    _atom: $ => choice($.name, $.number, $.group),
    group: $ => prec.right(seq('(', optional($._formula), optional(')'))),

    // `#@ rank <x, y>`. To other tools it is a comment, so no keyword in it starts a section.
    candidate: $ => prec.right(seq(
      $.rank_keyword,
      optional(choice($.less, '⟨')),
      optional(list($._sum, ',')),
      optional(choice($.greater, '⟩')),
      optional(alias($._stray_in_candidate, $.stray)),
    )),
    _stray_in_candidate: $ => prec.right(-1, repeat1(choice($._token, $._keyword, $.setting))),
    rank_keyword: _ => token(prec(1, /#@[ \t]*rank/)),
    setting: _ => /#@[^\r\n]*/,

    _keyword: $ => choice('!vars', '!pvars', '!path', '!ipath', $.unknown_keyword),
    // A token is stray only where no rule of higher precedence can use it.
    _token: $ => prec(-1, choice($.name, $.number, $._sign, '(', $._no_operand)),
    _no_operand: $ =>
      prec(-1, choice($._relation, $.times, $.divide, ',', ')', '⟨', '⟩', $.unknown)),
    _sign: $ => choice($.plus, $.minus),
    _relation: $ =>
      prec(-1, choice($.less, $.at_most, $.equal, $.at_least, $.greater, $.not_equal)),

    less: _ => '<',
    at_most: _ => /<=|=<|[≤≦⩽]/,
    equal: _ => /==?/,
    at_least: _ => />=|=>|[≥≧⩾]/,
    greater: _ => '>',
    not_equal: _ => /!=|<>|\/=|≠/,
    plus: _ => '+',
    minus: _ => /[-−–]/,
    times: _ => /[*×·⋅∗]/,
    divide: _ => '/',

    name: _ => /[\p{L}_$][\p{L}\p{M}\p{N}_$]*['′’]*/,
    number: _ => /[0-9]+(\.[0-9]*)?|\.[0-9]+/,
    unknown_keyword: _ => /![ \t]*[A-Za-z_][A-Za-z0-9_]*/,
    _newline: _ => /[\r\n]+/,
    // A block comment that is never closed runs to the end of the text.
    comment: _ => token(choice(
      /#([^@\r\n][^\r\n]*)?/,
      /\/\/[^\r\n]*/,
      /\/\*([^*]|\*+[^*/])*(\*+\/?)?/,
    )),
    // Any character that no rule above takes.
    unknown: _ => /&&|\|\||:=|[^\r\n \t\f\v\u00A0\u2000-\u200B\u202F\u205F\u3000\uFEFF]/,
  },
});
