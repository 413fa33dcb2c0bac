package dev.gannet.coordinator.optimizer.calcite;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Calcite as we configure it. It is loaded when the first query needs it. */
final class Calcite {
  static final RelDataTypeFactory TYPES = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
  static final RexBuilder REX = new RexBuilder(TYPES);
  static final RelDataType BOOLEAN = nullable(SqlTypeName.BOOLEAN);
  static final RelBuilder.Config NO_SIMPLIFYING = RelBuilder.Config.DEFAULT.withSimplify(false);
  static final RelBuilderFactory BUILDERS = RelBuilder.proto(Contexts.of(NO_SIMPLIFYING));

  private static final RelDataType VALUE = nullable(SqlTypeName.ANY);

  private Calcite() {}

  /** The context of one run, for one thread. */
  static RelOptCluster newCluster() {
    RelOptCluster cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX);
    cluster.setMetadataQuerySupplier(Metadata::new);
    return cluster;
  }

  /**
   * Calcite only needs to tell conditions from values, so it cannot apply typing rules of its own.
   */
  static RelDataType type(SqlType type) {
    return type.kind() == TypeKind.BOOL ? BOOLEAN : VALUE;
  }

  static RelDataType rowType(List<Expr.Column> columns) {
    RelDataTypeFactory.Builder row = TYPES.builder();
    columns.forEach(column -> row.add("c" + column.index(), type(column.type())));
    return row.build();
  }

  private static RelDataType nullable(SqlTypeName name) {
    return TYPES.createTypeWithNullability(TYPES.createSqlType(name), true);
  }
}
