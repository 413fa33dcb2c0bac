package dev.gannet.benchmarks.tpch;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/** The tables of TPC-H. Every column is NOT NULL. */
public enum Table {
  REGION(5, "r_regionkey integer", "r_name char(25)", "r_comment varchar(152)"),
  NATION(
      25,
      "n_nationkey integer",
      "n_name char(25)",
      "n_regionkey integer",
      "n_comment varchar(152)"),
  SUPPLIER(
      10_000,
      "s_suppkey integer",
      "s_name char(25)",
      "s_address varchar(40)",
      "s_nationkey integer",
      "s_phone char(15)",
      "s_acctbal numeric(15,2)",
      "s_comment varchar(101)"),
  CUSTOMER(
      150_000,
      "c_custkey integer",
      "c_name varchar(25)",
      "c_address varchar(40)",
      "c_nationkey integer",
      "c_phone char(15)",
      "c_acctbal numeric(15,2)",
      "c_mktsegment char(10)",
      "c_comment varchar(117)"),
  PART(
      200_000,
      "p_partkey integer",
      "p_name varchar(55)",
      "p_mfgr char(25)",
      "p_brand char(10)",
      "p_type varchar(25)",
      "p_size integer",
      "p_container char(10)",
      "p_retailprice numeric(15,2)",
      "p_comment varchar(23)"),
  PARTSUPP(
      200_000,
      "ps_partkey integer",
      "ps_suppkey integer",
      "ps_availqty integer",
      "ps_supplycost numeric(15,2)",
      "ps_comment varchar(199)"),
  ORDERS(
      1_500_000,
      "o_orderkey bigint",
      "o_custkey integer",
      "o_orderstatus char(1)",
      "o_totalprice numeric(15,2)",
      "o_orderdate date",
      "o_orderpriority char(15)",
      "o_clerk char(15)",
      "o_shippriority integer",
      "o_comment varchar(79)"),
  LINEITEM(
      1_500_000,
      "l_orderkey bigint",
      "l_partkey integer",
      "l_suppkey integer",
      "l_linenumber integer",
      "l_quantity numeric(15,2)",
      "l_extendedprice numeric(15,2)",
      "l_discount numeric(15,2)",
      "l_tax numeric(15,2)",
      "l_returnflag char(1)",
      "l_linestatus char(1)",
      "l_shipdate date",
      "l_commitdate date",
      "l_receiptdate date",
      "l_shipinstruct char(25)",
      "l_shipmode char(10)",
      "l_comment varchar(44)");

  private final long keysAtScaleOne;
  private final String columns;

  Table(long keysAtScaleOne, String... columns) {
    this.keysAtScaleOne = keysAtScaleOne;
    this.columns = String.join(" NOT NULL, ", columns) + " NOT NULL";
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String createSql() {
    return "CREATE TABLE %s (%s)".formatted(sqlName(), columns);
  }

  public List<String> columnNames() {
    return Splitter.on(", ")
        .splitToStream(columns)
        .map(column -> column.substring(0, column.indexOf(' ')))
        .toList();
  }

  /** How many distinct values the first column has. */
  long keys(double scale) {
    return this == REGION || this == NATION ? keysAtScaleOne : (long) (keysAtScaleOne * scale);
  }

  /** A query for the count of rows, and the count that equals {@link #keys} after a whole load. */
  String countSql() {
    String keys =
        switch (this) {
          case PARTSUPP -> "count(*) / 4";
          case LINEITEM -> "count(CASE WHEN l_linenumber = 1 THEN 1 END)";
          case REGION, NATION, SUPPLIER, CUSTOMER, PART, ORDERS -> "count(*)";
        };
    return "SELECT count(*), %s FROM %s".formatted(keys, sqlName());
  }

  /** An order has four line items on average, and a part has four suppliers. */
  long approximateRows(double scale) {
    return keys(scale) * (this == PARTSUPP || this == LINEITEM ? 4 : 1);
  }
}
