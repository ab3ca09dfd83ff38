package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

func knowledgeCommand() *cobra.Command {
	var charset string
	add := &cobra.Command{
		Use: "add NAME FILE...", Short: "Add .txt, .md, .html or .pdf files, or replace those of the same name", Args: cobra.MinimumNArgs(2),
		RunE: withKnowledge(func(cmd *cobra.Command, args []string, in *installation) error {
			return addDocuments(cmd, in, args[0], args[1:], charset)
		}),
	}
	add.Flags().StringVar(&charset, "charset", "", "that of texts that are not UTF-8, such as windows-1252")

	cmd := &cobra.Command{Use: "knowledge", Short: "Manage the documents that agents search"}
	cmd.AddCommand(add,
		&cobra.Command{Use: "list NAME", Short: "List the documents: name, source, bytes, passages and when changed", Args: cobra.ExactArgs(1), RunE: withKnowledge(listDocuments)},
		&cobra.Command{Use: "remove NAME DOCUMENT", Short: "Remove an uploaded document", Args: cobra.ExactArgs(2), RunE: withKnowledge(removeDocument)},
	)
	return cmd
}

// readerCommand is how flowai starts itself to read an upload.
func readerCommand() *cobra.Command {
	return &cobra.Command{Use: knowledge.ReaderCommand, Hidden: true, RunE: func(*cobra.Command, []string) error { return knowledge.ServeReader() }}
}

// withKnowledge is for a command whose first argument names some Knowledge.
func withKnowledge(run func(*cobra.Command, []string, *installation) error) func(*cobra.Command, []string) error {
	return withInstallation(mustExist, func(cmd *cobra.Command, args []string, in *installation) error {
		_, err := in.store.Resource(cmd.Context(), resource.Ref{Kind: resource.KindKnowledge, Name: args[0]})
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("there is no Knowledge named %q: apply the resource first", args[0])
		} else if err != nil {
			return err
		}
		return run(cmd, args, in)
	})
}

// addDocuments goes on past a file that fails, so that one scan does not hold up a folder.
func addDocuments(cmd *cobra.Command, in *installation, to string, paths []string, charset string) error {
	var failures []error
	pathsByName := map[string]string{}
	for _, path := range paths {
		file := knowledge.File{Name: knowledge.NormalName(filepath.Base(path)), Charset: charset}
		if other, taken := pathsByName[file.Name]; taken {
			failures = append(failures, fmt.Errorf("%s: it would replace %s, which has the same name", path, other))
		} else if err := addDocument(cmd, in, to, path, file); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", path, err))
		} else {
			pathsByName[file.Name] = path
		}
	}
	return errors.Join(failures...)
}

func addDocument(cmd *cobra.Command, in *installation, to, path string, file knowledge.File) error {
	source, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	defer source.Close()
	if file.Content, err = io.ReadAll(io.LimitReader(source, knowledge.MaxFileBytes+1)); err != nil {
		return errors.Unwrap(err)
	}
	document, err := knowledge.Read(cmd.Context(), file)
	if err != nil {
		return err
	}
	row, err := in.store.PutDocument(cmd.Context(), to, document)
	if err != nil {
		return err
	}
	if fmt.Fprintf(cmd.OutOrStdout(), "%s added (passages: %d)\n", row.Name, row.Passages); row.Warning != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", path, row.Warning)
	}
	return in.audit(cmd, "putDocument", to+"/"+row.Name, "")
}

func listDocuments(cmd *cobra.Command, args []string, in *installation) error {
	documents, err := in.store.Documents(cmd.Context(), args[0], "", -1)
	for _, d := range documents {
		source := "uploaded"
		if d.Inline {
			source = "inline"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%d\t%d\t%s\n", d.Name, source, d.Bytes, d.Passages, d.UpdatedAt.UTC().Format(time.RFC3339))
	}
	return err
}

func removeDocument(cmd *cobra.Command, args []string, in *installation) error {
	err := in.store.DeleteDocument(cmd.Context(), args[0], args[1])
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no document named %q: see `flowai knowledge list %s`", args[1], args[0])
	} else if err != nil {
		return err
	}
	return in.audit(cmd, "deleteDocument", args[0]+"/"+args[1], "")
}
