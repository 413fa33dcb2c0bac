/** Owns physical plans: what a coordinator tells executors to do. Columns go by position. */
package dev.gannet.core.plan;
