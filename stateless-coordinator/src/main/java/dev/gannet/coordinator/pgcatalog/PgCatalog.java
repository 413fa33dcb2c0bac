package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.system.SystemTable;
import java.util.List;
import java.util.stream.Stream;

/** Lists the tables and functions that describe the catalog. */
public final class PgCatalog {
  private PgCatalog() {}

  public static List<SystemTable<?>> tables() {
    return Stream.of(
            DatabaseTables.all(),
            RelationTables.all(),
            KeyTables.all(),
            TypeTables.all(),
            RoutineTables.all(),
            DependencyTable.all(),
            SummaryTables.all(),
            SettingTables.all(),
            EmptyTables.all(),
            StandardRelations.all(),
            StandardConstraints.all())
        .flatMap(List::stream)
        .toList();
  }

  public static List<SessionFunction> functions() {
    return Stream.of(
            ObjectNames.functions(),
            DescribingFunctions.all(),
            RoutineFunctions.all(),
            SizeFunctions.all(),
            SettingFunctions.all())
        .flatMap(List::stream)
        .toList();
  }
}
