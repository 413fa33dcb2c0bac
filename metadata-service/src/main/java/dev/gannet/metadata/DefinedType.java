package dev.gannet.metadata;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An enum, a composite type or a domain. Every column of the type holds a copy of {@code type}, so
 * whoever changes that must change the copies.
 *
 * @param base what a domain was declared over, which may be another domain; null for other types
 * @param constraints a domain's, whose conditions call the value {@code VALUE}
 */
public record DefinedType(
    int oid,
    int schema,
    String name,
    int owner,
    SqlType type,
    @Nullable SqlType base,
    @Nullable StoredSql defaultValue,
    List<Constraint> constraints)
    implements CatalogObject {
  @Override
  public int parent() {
    return schema;
  }

  @Override
  public ObjectKind kind() {
    return base == null ? ObjectKind.TYPE : ObjectKind.DOMAIN;
  }

  @Override
  public List<Part> parts() {
    return List.copyOf(constraints);
  }

  @Override
  public Optional<CatalogObject> without(Address piece) {
    List<Constraint> kept = constraints.stream().filter(each -> each.oid() != piece.oid()).toList();
    return kept.size() == constraints.size()
        ? Optional.empty()
        : Optional.of(Copies.with(this, "constraints", kept));
  }

  @Override
  public List<Dependency> dependencies() {
    List<SqlType> inner =
        base != null
            ? List.of(base)
            : type.kind() == TypeKind.ROW ? type.fields().types() : List.of();
    return Stream.concat(
            inner.stream().flatMap(each -> Dependency.onType(address(), each)),
            (defaultValue == null ? Stream.<Address>empty() : defaultValue.uses())
                .map(on -> Dependency.normal(oid, on)))
        .toList();
  }

  public boolean isNotNull() {
    return constraints.stream().anyMatch(each -> each.type() == Constraint.Type.NOT_NULL);
  }
}
