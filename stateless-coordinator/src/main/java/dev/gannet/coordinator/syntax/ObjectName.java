package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.ObjectKind;

/** An object as ALTER, DROP and COMMENT name it. */
public record ObjectName(ObjectKind kind, QualifiedName name) {}
