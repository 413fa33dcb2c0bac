/** Owns the kernel that has a query's coordinator compute a function. */
@NullMarked
package dev.gannet.functions.session;

import org.jspecify.annotations.NullMarked;
