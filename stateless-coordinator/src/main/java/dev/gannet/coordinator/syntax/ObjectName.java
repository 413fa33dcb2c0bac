package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.ObjectKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object as ALTER, DROP and COMMENT name it.
 *
 * @param arguments the types of a function's inputs, if they are listed
 */
public record ObjectName(ObjectKind kind, QualifiedName name, @Nullable List<TypeName> arguments) {
  public ObjectName(ObjectKind kind, QualifiedName name) {
    this(kind, name, null);
  }
}
