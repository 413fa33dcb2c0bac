package dev.gannet.coordinator.parser;

import java.util.Set;

/** PostgreSQL's classes of keywords. A word in none of them can be any kind of name. */
final class Keywords {
  static final Set<String> RESERVED =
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

  static final Set<String> ONLY_TYPE_OR_FUNCTION =
      words(
          """
          authorization binary collation concurrently cross current_schema freeze full ilike inner
          is isnull join left like natural notnull outer overlaps right similar tablesample verbose
          """);

  /** These have syntax of their own where a type or function would be, but can name a column. */
  static final Set<String> NOT_TYPE_OR_FUNCTION =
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

  /** These can label an output column only after AS. */
  static final Set<String> NEEDS_AS =
      words(
          """
          array as char character create day except fetch filter for from grant group having hour
          intersect into isnull limit minute month notnull offset on order over overlaps precision
          returning second to union varying where window with within without year
          """);

  private Keywords() {}

  static Set<String> words(String list) {
    return Set.of(list.strip().split("\\s+"));
  }
}
