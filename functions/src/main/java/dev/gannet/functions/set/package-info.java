/** How set-returning functions give their rows, and those that belong to no type's family. */
@NullMarked
package dev.gannet.functions.set;

import org.jspecify.annotations.NullMarked;
