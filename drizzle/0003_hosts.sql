CREATE TABLE "host_readings" (
	"host_id" text PRIMARY KEY NOT NULL,
	"sampled_at" bigint,
	"sample" jsonb,
	"facts_at" bigint,
	"facts" jsonb
);
--> statement-breakpoint
CREATE TABLE "hosts" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"token_hash" text,
	"alerts" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "hosts_tokenHash_unique" UNIQUE("token_hash"),
	CONSTRAINT "hosts_projectId_name_unique" UNIQUE("project_id","name")
);
--> statement-breakpoint
ALTER TABLE "hosts" ADD CONSTRAINT "hosts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;