package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the statements about a session's settings, transaction and prepared statements. */
final class SessionParser {
  private final Tokens in;

  SessionParser(Tokens in) {
    this.in = in;
  }

  Statement set() {
    in.expect("set");
    boolean local = atKeywordForm("local") && in.accept("local");
    if (!local
        && atKeywordForm("session")
        && !in.at("session", "characteristics", "as")
        && !in.at("session", "authorization")) {
      in.next();
    }
    in.refuse("SET SESSION AUTHORIZATION", "session", "authorization");
    in.refuse("SET TRANSACTION SNAPSHOT", "transaction", "snapshot");
    if (atKeywordForm("role") || atKeywordForm("constraints") || atKeywordForm("xml")) {
      throw in.unsupported("SET " + in.peek().upperCase());
    } else if (in.accept("session", "characteristics")) {
      in.expect("as", "transaction");
      return new Statement.SetTransaction(modes(), true);
    } else if (atKeywordForm("transaction")) {
      in.next();
      return new Statement.SetTransaction(modes(), false);
    } else if (in.accept("time", "zone")) {
      in.refuse("a time zone given as an interval", "interval");
      return new Statement.Set("timezone", in.accept("local") ? List.of() : value(), local);
    } else if (atKeywordForm("names")) {
      in.next();
      return new Statement.Set("client_encoding", in.atStatementEnd() ? List.of() : value(), local);
    } else if (atKeywordForm("schema")) {
      in.next();
      return new Statement.Set("search_path", List.of(in.expect(Token.Kind.STRING).text()), local);
    }
    String name = settingName();
    in.refuse("SET FROM CURRENT", "from", "current");
    in.take(in.at("=") || in.at("to"));
    return new Statement.Set(
        name, in.accept("default") ? List.of() : in.list(in::plainValue), local);
  }

  /** Whether this word is next, and is not the name of the setting. */
  private boolean atKeywordForm(String keyword) {
    return in.at(keyword) && !in.at(keyword, "=") && !in.at(keyword, "to") && !in.at(keyword, ".");
  }

  private List<String> value() {
    return in.accept("default") ? List.of() : List.of(in.plainValue());
  }

  Statement reset() {
    in.expect("reset");
    return in.accept("all") ? new Statement.ResetAll() : new Statement.Reset(settingName());
  }

  Statement show() {
    in.expect("show");
    return in.accept("all") ? new Statement.ShowAll() : new Statement.Show(settingName());
  }

  private String settingName() {
    if (in.accept("time", "zone")) {
      return "timezone";
    } else if (in.accept("transaction", "isolation", "level")) {
      return "transaction_isolation";
    } else if (in.accept("session", "authorization")) {
      return "session_authorization";
    }
    return in.dottedName(in.take(in.peek().isName())).toString().toLowerCase(Locale.ROOT);
  }

  Statement begin() {
    boolean start = in.next().is("start");
    if (start) {
      in.expect("transaction");
    } else {
      in.acceptEither("work", "transaction");
    }
    return new Statement.Begin(in.atStatementEnd() ? List.of() : modes(), start);
  }

  private List<Setting> modes() {
    List<Setting> modes = new ArrayList<>();
    do {
      modes.add(mode());
    } while (in.accept(",") || !in.atStatementEnd());
    return modes;
  }

  private Setting mode() {
    if (in.accept("isolation")) {
      in.expect("level");
      return new Setting("transaction_isolation", isolationLevel());
    } else if (in.accept("read")) {
      boolean only = in.take(in.at("only") || in.at("write")).is("only");
      return new Setting("transaction_read_only", only ? "on" : "off");
    }
    boolean not = in.accept("not");
    in.expect("deferrable");
    return new Setting("transaction_deferrable", not ? "off" : "on");
  }

  private String isolationLevel() {
    if (in.accept("serializable")) {
      return "serializable";
    } else if (in.accept("repeatable")) {
      in.expect("read");
      return "repeatable read";
    }
    in.expect("read");
    return "read " + in.take(in.at("committed") || in.at("uncommitted")).text();
  }

  /** COMMIT, END, ROLLBACK or ABORT. */
  Statement finish() {
    Token verb = in.next();
    in.refuse(verb.upperCase() + " PREPARED", "prepared");
    in.acceptEither("work", "transaction");
    if (verb.is("rollback") && in.accept("to")) {
      return new Statement.RollbackTo(savepointName());
    }
    boolean chain = false;
    if (in.accept("and")) {
      chain = !in.accept("no");
      in.expect("chain");
    }
    return verb.is("commit") || verb.is("end")
        ? new Statement.Commit(chain)
        : new Statement.Rollback(chain);
  }

  Statement savepoint() {
    in.expect("savepoint");
    return new Statement.Savepoint(in.name().text());
  }

  Statement release() {
    in.expect("release");
    return new Statement.Release(savepointName());
  }

  private String savepointName() {
    if (in.peek(1).isLabel()) {
      in.accept("savepoint");
    }
    return in.name().text();
  }

  Statement deallocate() {
    in.expect("deallocate");
    if (in.peek(1).isLabel()) {
      in.accept("prepare");
    }
    return new Statement.Deallocate(in.accept("all") ? null : in.name().text());
  }

  Statement discard() {
    in.expect("discard");
    Token what = in.take(in.peek().isAny(Set.of("all", "plans", "sequences", "temp", "temporary")));
    return new Statement.Discard(
        Statement.Discard.What.valueOf(what.is("temporary") ? "TEMP" : what.upperCase()));
  }
}
