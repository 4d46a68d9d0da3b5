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
 * An operator with its operand, if one follows. Each use needs a rule of its own: directly inside
 * a `repeat`, tree-sitter ignores the associativity and leaves the operand out.
 * @param {RuleOrLiteral} operator
 * @param {RuleOrLiteral} operand
 * @returns {PrecRightRule}
 */
const step = (operator, operand) => prec.right(seq(operator, optional(operand)));

export default grammar({
  name: 'loop',

  extras: $ => [/[ \t\f\v\u00A0\u2000-\u200B\u202F\u205F\u3000\uFEFF]+/, $.comment],

  // Each of these would cost a node for every operand.
  inline: $ => [$._formula, $._sum, $._product, $._factor, $._atom],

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

    constraints: $ =>
      prec.right(choice(seq($._formula, repeat($._next_formula), optional($.stray)), $.stray)),
    _next_formula: $ => step(',', $._formula),
    stray: $ => prec.right(seq($._no_operand, repeat($._token))),

    _formula: $ => choice($.comparison, $._sum),
    comparison: $ => prec.right(seq($._sum, repeat1($._next_side))),
    _next_side: $ => step($._relation, $._sum),
    _sum: $ => choice($.sum, $._product),
    sum: $ => prec.right(seq($._product, repeat1($._next_term))),
    _next_term: $ => step($._sign, $._product),
    _product: $ => choice($.product, $._factor),
    // An atom without an operator before it is a factor too, as in `2x`.
    product: $ => prec.right(seq($._factor, repeat1(choice($._next_factor, $._atom)))),
    _next_factor: $ => step(choice($.times, $.divide), $._factor),
    _factor: $ => choice($.signed, $._atom),
    signed: $ => step($._sign, $._factor),
    _atom: $ => choice($.name, $.number, $.group),
    group: $ => prec.right(seq('(', optional($._formula), optional(')'))),

    // `#@ rank <x, y>`. To other tools it is a comment, so no keyword in it starts a section.
    candidate: $ => prec.right(seq(
      $.rank_keyword,
      optional(choice($.less, '⟨')),
      optional(seq($._sum, repeat($._next_component))),
      optional(choice($.greater, '⟩')),
      optional(alias($._stray_in_candidate, $.stray)),
    )),
    _next_component: $ => step(',', $._sum),
    _stray_in_candidate: $ => prec.right(-1, repeat1(choice($._token, $._keyword, $.setting))),
    rank_keyword: _ => token(prec(1, /#@[ \t\u00A0]*rank/)),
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
