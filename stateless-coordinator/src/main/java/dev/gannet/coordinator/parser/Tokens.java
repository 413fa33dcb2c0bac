package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.parser.Token.Kind;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.RowLock;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place in the tokens that all parts of the parser share, and their smallest phrases. */
final class Tokens {
  /** How deep parentheses, prefix operators and subqueries may nest. */
  static final int MAX_NESTING = 1000;

  private final Source source;
  private final List<Token> tokens;

  /** For each opening parenthesis, the index of its closing one, or else of the end. */
  private final int[] closers;

  private final List<RowLock> rowLocks = new ArrayList<>();
  private int index;
  private int depth;
  private boolean intoAllowed;
  private Definition.@Nullable NewRelation into;

  Tokens(String text) {
    source = new Source(text);
    tokens = Lexer.split(source);
    closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < closers.length; i++) {
      if (tokens.get(i).is("(")) {
        closers[i] = closers.length - 1;
        open.push(i);
      } else if (tokens.get(i).is(")") && !open.isEmpty()) {
        closers[open.pop()] = i;
      }
    }
  }

  /** Gathers the locking clauses of a statement's queries. */
  List<RowLock> rowLocks() {
    return rowLocks;
  }

  Token peek() {
    return tokens.get(index);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  /** The token after the parentheses that open so many tokens ahead. */
  Token peekPast(int ahead) {
    return peek(closers[index + ahead] - index + 1);
  }

  Token next() {
    Token token = peek();
    if (token.kind() != Kind.END) {
      index++;
    }
    return token;
  }

  int position() {
    return peek().start();
  }

  /** Where the last token that was taken ends. */
  int end() {
    return tokens.get(index - 1).end();
  }

  /** The text from an offset through the last token that was taken. */
  String textFrom(int start) {
    return source.text().substring(start, end());
  }

  int index() {
    return index;
  }

  /** A view of the tokens taken since an index, without their positions. */
  List<String> spellingFrom(int first) {
    List<Token> taken = tokens.subList(first, index);
    return new AbstractList<>() {
      @Override
      public String get(int i) {
        return taken.get(i).kind() + " " + taken.get(i).text();
      }

      @Override
      public int size() {
        return taken.size();
      }
    };
  }

  boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  boolean atStatementEnd() {
    return at(Kind.END) || at(";");
  }

  /** Takes a whole sequence of keywords or symbols, or nothing. */
  boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      index += sequence.length;
    }
    return found;
  }

  boolean acceptEither(String first, String second) {
    return accept(first) || accept(second);
  }

  void expect(String... sequence) {
    for (String spelling : sequence) {
      if (!accept(spelling)) {
        throw syntaxError();
      }
    }
  }

  Token expect(Kind kind) {
    return take(at(kind));
  }

  /** Takes the next token, which is a syntax error unless it is acceptable. */
  Token take(boolean acceptable) {
    if (!acceptable) {
      throw syntaxError();
    }
    return next();
  }

  /** The name of a column, table or alias. */
  Name name() {
    Token token = take(peek().isName());
    return new Name(token.text(), token.start());
  }

  /** A name that may be any keyword. */
  String label() {
    return take(peek().isLabel()).text();
  }

  /** A dotted name. It stops before {@code .*}. */
  QualifiedName dottedName(Token first) {
    List<String> parts = new ArrayList<>(List.of(first.text()));
    while (at(".") && !at(".", "*")) {
      next();
      parts.add(label());
    }
    return new QualifiedName(parts, first.start());
  }

  QualifiedName relationName() {
    QualifiedName name = dottedName(take(peek().isName()));
    if (name.parts().size() > 3) {
      throw invalid(name.position(), "improper qualified name (too many dotted names): " + name);
    }
    return name;
  }

  /** Names in parentheses, or none if no parenthesis follows. */
  List<Name> optionalNames() {
    return at("(") ? parenthesized(this::name) : List.of();
  }

  /** An unsigned 32-bit integer literal. */
  int integer() {
    try {
      if (at(Kind.NUMBER)) {
        int value = Integer.parseInt(peek().text());
        next();
        return value;
      }
    } catch (NumberFormatException e) {
      throw syntaxError().causedBy(e);
    }
    throw syntaxError();
  }

  /** The value of a setting or option: a word, a string or a signed number. */
  String plainValue() {
    if (at("-") || at("+")) {
      return (next().is("-") ? "-" : "") + expect(Kind.NUMBER).text();
    }
    boolean word = peek().isLabel() && !peek().isAny(Keywords.RESERVED);
    boolean truth = at("true") || at("false") || at("on");
    return take(word || truth || at(Kind.STRING) || at(Kind.NUMBER)).text();
  }

  <T> List<T> list(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (accept(","));
    return elements;
  }

  <T> List<T> parenthesized(Supplier<T> element) {
    expect("(");
    List<T> elements = list(element);
    expect(")");
    return elements;
  }

  /** Goes one level deeper. An error ends the parse, so only a success needs to {@link #leave}. */
  void enter() {
    if (++depth > MAX_NESTING) {
      throw SqlError.of(SqlState.STATEMENT_TOO_COMPLEX, "statement is nested too deeply")
          .detail("The limit is %d levels.", MAX_NESTING)
          .at(position());
    }
  }

  /** Lasts until {@link #takeInto}. */
  void allowInto() {
    intoAllowed = true;
  }

  /** Reads the INTO of a SELECT, which only a statement's outermost one may have. */
  void noteInto(Supplier<Definition.NewRelation> clause) {
    if (!intoAllowed || depth > 1 || into != null) {
      throw invalid(position(), "SELECT ... INTO is not allowed here");
    }
    into = clause.get();
  }

  Definition.@Nullable NewRelation takeInto() {
    Definition.NewRelation table = into;
    into = null;
    intoAllowed = false;
    return table;
  }

  void leave() {
    depth--;
  }

  /** Refuses a construct that is not built, if this sequence, which begins it, is next. */
  void refuse(String what, String... sequence) {
    if (at(sequence)) {
      throw unsupported(what);
    }
  }

  /** Refuses any of these keywords, naming it after the prefix. */
  void refuseAny(String prefix, Set<String> keywords) {
    if (peek().isAny(keywords)) {
      throw unsupported(prefix + peek().upperCase());
    }
  }

  SqlError unsupported(String what) {
    return SqlError.unsupported(what).at(position());
  }

  SqlError syntaxError() {
    return source.error("syntax error", peek().start(), peek().end());
  }

  /** A syntax error with a message of its own. */
  static SqlError invalid(int position, String message) {
    return SqlError.of(SqlState.SYNTAX_ERROR, "%s", message).at(position);
  }
}
