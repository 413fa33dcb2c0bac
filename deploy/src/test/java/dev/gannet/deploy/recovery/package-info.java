/** Tests of statements that lose calls, nodes or links while they run. */
package dev.gannet.deploy.recovery;
