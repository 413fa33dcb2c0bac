package dev.gannet.metadata.layout;

/**
 * An object that the metadata refers to.
 *
 * @param checksum CRC-32C of all its bytes
 */
public record StoredObject(String key, long bytes, int checksum) {}
