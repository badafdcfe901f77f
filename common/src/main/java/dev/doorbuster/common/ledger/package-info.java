/** The ledger: the MySQL tables that several services share, and which have the last word on every unit. */
@NullMarked
package dev.doorbuster.common.ledger;

import org.jspecify.annotations.NullMarked;
