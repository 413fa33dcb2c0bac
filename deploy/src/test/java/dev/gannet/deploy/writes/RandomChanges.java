package dev.gannet.deploy.writes;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes statements whose outcome does not depend on the order in which rows are visited. Keys
 * therefore change one row at a time: PostgreSQL tests them as it goes, and Gannet at the end.
 */
final class RandomChanges {
  static final List<String> SCHEMA =
      List.of(
          "CREATE TABLE keyed (id integer PRIMARY KEY, tag text, n integer NOT NULL DEFAULT 7 CHECK"
              + " (n < 900), x numeric(8,2), twice integer GENERATED ALWAYS AS (n * 2) STORED)",
          "CREATE UNIQUE INDEX ON keyed (lower(tag)) WHERE id % 2 = 0",
          "CREATE TABLE heap (id integer, tag text, n integer DEFAULT 3, x numeric(8,2))");

  private static final int KEYS = 300;

  private final SplittableRandom random;

  RandomChanges(long seed) {
    random = new SplittableRandom(seed);
  }

  String next() {
    return switch (random.nextInt(12)) {
      case 0 -> "INSERT INTO heap " + source() + returning("heap");
      case 1 -> "INSERT INTO keyed " + source() + returning("keyed");
      case 2, 3 -> "INSERT INTO keyed AS t " + source() + conflict() + returning("t");
      case 4 ->
          "UPDATE %s t SET %s WHERE %s%s"
              .formatted(table(), set("t"), condition("t"), returning("t"));
      case 5 ->
          "UPDATE %s t SET %s FROM %s WHERE t.id = s.id AND %s%s"
              .formatted(table(), set("s"), summary(), condition("t"), returning("t"));
      case 6 ->
          "UPDATE keyed t SET %s WHERE id = %d%s"
              .formatted(pick("id = " + key(), "tag = " + tag()), key(), returning("t"));
      case 7 ->
          "DELETE FROM %s t WHERE %s AND id %% 3 = %d%s"
              .formatted(table(), condition("t"), random.nextInt(3), returning("t"));
      case 8 ->
          "DELETE FROM keyed t USING heap s WHERE t.id = s.id AND %s AND %s%s"
              .formatted(condition("s"), condition("t"), returning("t"));
      case 9 ->
          "WITH moved AS (DELETE FROM %s t WHERE %s RETURNING id, tag, n + 1, x) INSERT INTO heap SELECT * FROM moved WHERE id %% 2 = 0%s"
              .formatted(table(), condition("t"), returning("heap"));
      // PostgreSQL 18 has dropped the connection on a MERGE with two of these.
      default ->
          Stream.generate(this::merge)
              .filter(sql -> sql.indexOf("(n, x) =") == sql.lastIndexOf("(n, x) ="))
              .findFirst()
              .orElseThrow();
    };
  }

  String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String table() {
    return pick("keyed", "heap");
  }

  private int key() {
    return random.nextInt(KEYS);
  }

  private String tag() {
    return random.nextInt(3) == 0 ? "NULL" : "'" + pick("t", "T") + key() + "'";
  }

  private String source() {
    if (random.nextInt(4) == 0) {
      int first = key();
      return "SELECT g %% %d, CASE WHEN g %% 5 = 0 THEN 't' || g END, g %% 50, g / 7.0 FROM generate_series(%d, %d) g"
          .formatted(KEYS, first, first + random.nextInt(random.nextInt(8) == 0 ? 1500 : 40));
    }
    return IntStream.rangeClosed(0, random.nextInt(4))
        .mapToObj(
            _ ->
                "(%d, %s, %s, %s)"
                    .formatted(
                        key(),
                        tag(),
                        random.nextInt(25) == 0 ? pick("NULL", "950") : pick("DEFAULT", "" + key()),
                        pick("NULL", key() + ".125")))
        .collect(Collectors.joining(", ", "VALUES ", ""));
  }

  private String conflict() {
    return switch (random.nextInt(5)) {
      case 0, 1 -> " ON CONFLICT DO NOTHING";
      case 2 ->
          " ON CONFLICT (lower(tag)) WHERE id % 2 = 0 DO "
              + pick("NOTHING", "UPDATE SET " + set("excluded"));
      default ->
          " ON CONFLICT (id) DO UPDATE SET "
              + set("excluded")
              + pick("", " WHERE " + condition("t"));
    };
  }

  private String set(String from) {
    return pick(
            "n = (t.n + %s.n) %% 500",
            "n = DEFAULT, x = %s.x / 3",
            "(x, n) = (%s.n, t.n + 1)",
            "n = %s.n * 2",
            "(n, x) = (SELECT count(*), max(h.x) FROM heap h WHERE h.id = %s.id)",
            "x = (SELECT min(k.n) FROM keyed k WHERE k.id > %s.id)")
        .formatted(from);
  }

  private String condition(String row) {
    int low = key();
    return pick(
            "$.id = " + low,
            "$.id BETWEEN " + low + " AND " + (low + 40),
            "$.n % 7 = " + random.nextInt(7),
            "$.x IS NULL",
            "$.tag > 't2'",
            "$.id IN (SELECT id FROM heap WHERE n > 30)",
            "NOT EXISTS (SELECT FROM keyed o WHERE o.id = $.id + 1)")
        .replace("$", row);
  }

  /** A source with one row for each id. */
  private String summary() {
    return "(SELECT id, max(tag) AS tag, count(*)::integer AS n, min(x) AS x FROM %s s WHERE %s GROUP BY id) s"
        .formatted(table(), condition("s"));
  }

  private String merge() {
    List<String> whens = new ArrayList<>();
    for (int left = random.nextInt(4); left >= 0; left--) {
      whens.add(
          switch (random.nextInt(3)) {
            case 0 ->
                "WHEN MATCHED AND "
                    + condition(pick("s", "t"))
                    + " THEN "
                    + pick("DELETE", "DO NOTHING", "UPDATE SET " + set("s"));
            case 1 ->
                "WHEN NOT MATCHED AND "
                    + condition("s")
                    + " THEN "
                    + pick("DO NOTHING", "INSERT (id, x) VALUES (s.id, s.n)");
            default ->
                "WHEN NOT MATCHED BY SOURCE AND t.id % 4 = 0 AND "
                    + condition("t")
                    + " THEN "
                    + pick("DELETE", "UPDATE SET " + set("t"));
          });
    }
    whens.add(pick("", "WHEN MATCHED THEN UPDATE SET " + set("s")));
    whens.add(pick("", "WHEN NOT MATCHED THEN INSERT VALUES (s.id, NULL, s.n, s.x)"));
    return "MERGE INTO %s t USING %s ON t.id = s.id %s%s"
        .formatted(
            table(),
            summary(),
            String.join(" ", whens),
            pick(returning("t"), " RETURNING merge_action(), s.id, t.*"));
  }

  private String returning(String row) {
    return pick("", " RETURNING " + row + ".*", " RETURNING old.n, new.n, " + row + ".id");
  }
}
