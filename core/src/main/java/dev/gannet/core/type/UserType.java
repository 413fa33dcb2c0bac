package dev.gannet.core.type;

/** The identity of a type that the catalog holds: an enum, a domain or a named row type. */
public record UserType(int oid, int arrayOid, String name) {}
