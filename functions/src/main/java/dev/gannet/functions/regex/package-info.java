/**
 * Owns PostgreSQL's regular expressions. Automata find where a match lies, in time that is linear
 * in the text; only then is the match divided among its groups. Back references alone need a
 * search.
 */
@NullMarked
package dev.gannet.functions.regex;

import org.jspecify.annotations.NullMarked;
