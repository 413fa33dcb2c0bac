package dev.gannet.formats.delimited;

import dev.gannet.core.type.Bytes;

/**
 * Whole records of a COPY's input, with their line ends. The input's last record may lack one.
 *
 * @param firstLine the number of its first line in the input, from 1
 */
public record TextPiece(long firstLine, Bytes bytes) {}
