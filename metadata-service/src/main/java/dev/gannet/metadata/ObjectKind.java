package dev.gannet.metadata;

import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Token;
import dev.gannet.metadata.cluster.Warehouse;
import java.util.Locale;

/**
 * Every kind of object in the catalog. A new kind is a record and a line here. The names of these
 * constants and of the records' components are stored.
 */
public enum ObjectKind {
  DATABASE(Database.class, NameSpace.DATABASE),
  SCHEMA(Schema.class, NameSpace.SCHEMA),
  TABLE(Table.class, NameSpace.RELATION),
  MATERIALIZED_VIEW(Table.class, NameSpace.RELATION),
  VIEW(View.class, NameSpace.RELATION),
  SEQUENCE(Sequence.class, NameSpace.RELATION),
  FUNCTION(UserFunction.class, NameSpace.FUNCTION),
  INDEX(Index.class, NameSpace.RELATION),
  CONSTRAINT(Constraint.class, NameSpace.CONSTRAINT),
  TYPE(DefinedType.class, NameSpace.TYPE),
  DOMAIN(DefinedType.class, NameSpace.TYPE),
  COMMENT(Comment.class, NameSpace.COMMENT),
  ROLE(Role.class, NameSpace.ROLE),
  TOKEN(Token.class, NameSpace.TOKEN),
  WAREHOUSE(Warehouse.class, NameSpace.WAREHOUSE),
  RESOURCE_QUEUE(ResourceQueue.class, NameSpace.RESOURCE_QUEUE);

  private final Class<? extends CatalogObject> type;
  private final NameSpace nameSpace;

  ObjectKind(Class<? extends CatalogObject> type, NameSpace nameSpace) {
    this.type = type;
    this.nameSpace = nameSpace;
  }

  public Class<? extends CatalogObject> type() {
    return type;
  }

  public NameSpace nameSpace() {
    return nameSpace;
  }

  /** The words for it in statements, such as {@code MATERIALIZED VIEW}. */
  public String keyword() {
    return name().replace('_', ' ');
  }

  /** The words for it in messages. */
  @Override
  public String toString() {
    return keyword().toLowerCase(Locale.ROOT);
  }
}
