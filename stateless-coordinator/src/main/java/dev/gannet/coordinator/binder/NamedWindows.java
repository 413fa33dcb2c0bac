package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The definitions of a WINDOW clause. Each may build on those before it. */
final class NamedWindows {
  private final Map<String, Window> byName = new LinkedHashMap<>();

  void define(Window.Definition definition) {
    Name name = definition.name();
    if (byName.putIfAbsent(name.text(), resolve(definition.window())) != null) {
      throw invalid("window \"%s\" is already defined", name, definition.window());
    }
  }

  Collection<Window> all() {
    return byName.values();
  }

  /** The window with all that it takes from the one that it names. */
  Window resolve(Window window) {
    Name name = window.base();
    if (name == null) {
      return window;
    }
    Window base = byName.get(name.text());
    if (base == null) {
      throw SqlError.of(SqlState.UNDEFINED_OBJECT, "window \"%s\" does not exist", name.text())
          .at(window.position());
    } else if (!window.copies()) {
      return base;
    } else if (!window.partitionBy().isEmpty()) {
      throw invalid("cannot override PARTITION BY clause of window \"%s\"", name, window);
    } else if (!window.orderBy().isEmpty() && !base.orderBy().isEmpty()) {
      throw invalid("cannot override ORDER BY clause of window \"%s\"", name, window);
    } else if (base.frame() != null) {
      throw invalid("cannot copy window \"%s\" because it has a frame clause", name, window);
    }
    return new Window(
        null,
        true,
        base.partitionBy(),
        window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
        window.frame(),
        window.position());
  }

  private static SqlError invalid(String format, Name name, Window window) {
    return SqlError.of(SqlState.WINDOWING_ERROR, format, name.text()).at(window.position());
  }
}
