package dev.gannet.functions.text;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PostgreSQL's classes of keywords. A word in none of them can be any kind of name. */
public final class SqlKeywords {
  public static final Set<String> RESERVED =
      words(
          """
          all analyse analyze and any array as asc asymmetric both case cast check collate column
          constraint create current_catalog current_date current_role current_time
          current_timestamp current_user default deferrable desc distinct do else end except false
          fetch for foreign from grant group having in initially intersect into lateral leading
          limit localtime localtimestamp not null offset on only or order placing primary references
          returning select session_user some symmetric system_user table then to trailing true union
          unique user using variadic when where window with
          """);

  public static final Set<String> ONLY_TYPE_OR_FUNCTION =
      words(
          """
          authorization binary collation concurrently cross current_schema freeze full ilike inner
          is isnull join left like natural notnull outer overlaps right similar tablesample verbose
          """);

  /** These have syntax of their own where a type or function would be, but can name a column. */
  public static final Set<String> NOT_TYPE_OR_FUNCTION =
      words(
          """
          between bigint bit boolean char character coalesce dec decimal exists extract float
          greatest grouping inout int integer interval json json_array json_arrayagg json_exists
          json_object json_objectagg json_query json_scalar json_serialize json_table json_value
          least merge_action national nchar none normalize nullif numeric out overlay position
          precision real row setof smallint substring time timestamp treat trim values varchar
          xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi
          xmlroot xmlserialize xmltable
          """);

  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

  private SqlKeywords() {}

  /** A name, in double quotes if it would otherwise be read as something else. */
  public static String quote(String name) {
    boolean plain =
        PLAIN.matcher(name).matches()
            && Stream.of(RESERVED, ONLY_TYPE_OR_FUNCTION, NOT_TYPE_OR_FUNCTION)
                .noneMatch(words -> words.contains(name));
    return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  public static Set<String> words(String list) {
    return Set.of(list.strip().split("\\s+"));
  }
}
