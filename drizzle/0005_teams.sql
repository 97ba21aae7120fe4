CREATE TABLE "audit_entries" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "audit_entries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" bigint NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"text" text NOT NULL,
	"project_id" text,
	"project" text,
	"address" text,
	"fields" json DEFAULT '{}'::json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "service_accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"project_ids" text[],
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "service_accounts_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "service_keys" (
	"id" text PRIMARY KEY NOT NULL,
	"account_id" text NOT NULL,
	"hash" text NOT NULL,
	"description" text,
	"created_at" bigint NOT NULL,
	"last_used_at" bigint,
	CONSTRAINT "service_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
ALTER TABLE "checks" ALTER COLUMN "every_ms" SET DATA TYPE bigint;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "members" text[];--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "file_id" text;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "in_file" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "deleted_at" bigint;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "last_seen_at" bigint;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "address" text;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "user_agent" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "source" text DEFAULT 'panel' NOT NULL;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "archived_at" bigint;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "provisioned" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "password_in_file" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "source" text DEFAULT 'panel' NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "archived_at" bigint;--> statement-breakpoint
ALTER TABLE "service_keys" ADD CONSTRAINT "service_keys_account_id_service_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."service_accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_at_index" ON "audit_entries" USING btree ("at");--> statement-breakpoint
CREATE INDEX "audit_entries_project_id_id_index" ON "audit_entries" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "service_keys_account_id_index" ON "service_keys" USING btree ("account_id");