/**
 * Table locks, as queues in the metadata store that last as long as their owners' epochs. They make
 * writers wait instead of fail; no commit's safety rests on them.
 */
@NullMarked
package dev.gannet.metadata.lock;

import org.jspecify.annotations.NullMarked;
