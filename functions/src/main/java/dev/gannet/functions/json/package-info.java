/**
 * Owns json and jsonb. Both are held as text, so lookups scan it in place and give ranges of it;
 * only what changes or compares a document builds a tree.
 */
@NullMarked
package dev.gannet.functions.json;

import org.jspecify.annotations.NullMarked;
